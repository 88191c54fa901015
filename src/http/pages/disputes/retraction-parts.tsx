// What the public and the maintainer both see of a retraction.
import type { FC, PropsWithChildren } from "hono/jsx";
import type { Figure } from "../../../domain/figure.ts";
import { publishedValue } from "../../../domain/figure-values.ts";
import type { Retraction } from "../../../domain/retraction.ts";
import { SIGNAL_INFO } from "../../../domain/signals.ts";
import { isoTime } from "../../../domain/time.ts";
import { formatFigure, formatMoment } from "../../format.ts";
import { Day, Particulars, Pill, SourceLink } from "../parts/small.tsx";

export function shownValue({ signal, value }: Pick<Figure, "signal" | "value">): string {
  return value === null ? "reported as gone" : formatFigure(signal, publishedValue(signal, value));
}

export const RetractedSince: FC<{ slug: string; retraction: Retraction | undefined }> = ({ slug, retraction }) =>
  retraction ? (
    <p class="notice">
      This figure has been <a href={`/retractions?agent=${slug}`}>retracted</a> since the edition was made:{" "}
      <q>{retraction.reason}</q>
    </p>
  ) : null;

export const RetractionCard: FC<PropsWithChildren<{ retraction: Retraction; name?: string | undefined }>> = ({
  retraction,
  name,
  children,
}) => {
  const { id, agent, signal, observed_at, source_url, reason, dispute, retracted_at, undone_at } = retraction;
  return (
    <article class="case" id={`retraction-${id}`}>
      <header>
        <h2>
          {name ? <a href={`/agents/${agent}`}>{name}</a> : agent}: {SIGNAL_INFO[signal].label}
        </h2>
        <Pill tone={undone_at === null ? "failed" : "quiet"}>{undone_at === null ? "retracted" : "undone"}</Pill>
        <small>
          Retraction {id} · <Day iso={isoTime(retracted_at)} />
        </small>
      </header>
      <Particulars
        rows={{
          Value: <b>{shownValue(retraction)}</b>,
          Observed: formatMoment(isoTime(observed_at)),
          Source: <SourceLink url={source_url} />,
          Reason: reason,
          Dispute: dispute && <a href={`/disputes/${dispute}`}>Dispute {dispute}</a>,
          Undone: undone_at && (
            <>
              <Day iso={isoTime(undone_at)} />: {retraction.undone_reason}
            </>
          ),
        }}
      />
      {children}
    </article>
  );
};
