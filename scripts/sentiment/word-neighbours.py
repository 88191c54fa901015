"""Trains word2vec and prints each seed's neighbours as JSON. Reads {sentences, seeds, threshold}."""

import json
import sys

from gensim.models import Word2Vec

request = json.load(sys.stdin.buffer)
# One worker makes a run repeatable. A corpus this small needs many epochs, or all its rare words look alike.
model = Word2Vec(request["sentences"], vector_size=100, window=3, min_count=10, epochs=20, workers=1, seed=1)
json.dump(
    [
        {"seed": seed, "word": word, "similarity": similarity}
        for seed in request["seeds"]
        if seed in model.wv
        for word, similarity in model.wv.most_similar(seed, topn=len(model.wv))
        if similarity >= request["threshold"]
    ],
    sys.stdout,
)
