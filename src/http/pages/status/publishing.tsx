import type { FC } from "hono/jsx";
import type { Edition } from "../../../editions/shapes.ts";
import type { BoardStatus } from "../../board-status.ts";
import { DASH, formatMoment } from "../../format.ts";
import { Totals } from "../parts/small.tsx";

export const Faults: FC<{ status: BoardStatus }> = ({ status: { hold, reasons } }) => {
  const others = reasons.filter(({ id }) => id !== "hold");
  return (
    <>
      {hold && (
        <p class="notice" id="hold">
          <b>Scheduled editions have been held since {formatMoment(hold.since)}.</b> {hold.reason} The edition below
          stays served until the maintainer runs <code>pulseboard publish</code>.
        </p>
      )}
      {others.length > 0 && (
        <div class="notice" id="faults">
          {others.map(({ message }) => (
            <div>{message}</div>
          ))}
        </div>
      )}
    </>
  );
};

function webhookTotal({ webhook }: BoardStatus): string[] {
  if (!webhook) return ["Not in use"];
  return [webhook.error ? "Failing" : "On", webhook.last_sent ? `last sent ${formatMoment(webhook.last_sent)}` : ""];
}

export const Publishing: FC<{ status: BoardStatus; edition: Edition | undefined }> = ({ status, edition }) => (
  <>
    <Totals
      totals={{
        "Served edition": [edition?.id ?? "None yet"],
        "As of": [edition ? formatMoment(edition.as_of) : DASH],
        "Publisher’s last run": [status.last_publisher_run ? formatMoment(status.last_publisher_run) : DASH],
        Webhook: webhookTotal(status),
      }}
    />
    {status.webhook?.error && (
      <p class="notice">
        <b>The last alert was not delivered:</b> {status.webhook.error}. It is tried again each hour while it is still
        news.
      </p>
    )}
  </>
);
