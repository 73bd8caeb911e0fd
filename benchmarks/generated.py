"""A made-up ontology of any size, with the word frequencies, depth and hubs of a real one.

    python benchmarks/generated.py 450000 large.obo
    python benchmarks/generated.py 2500000 taxonomy.obo --bare     with only labels and parents, like NCBI's

Words follow Zipf's law. A label mostly extends or varies its parent's. Most classes are leaves, a few have
thousands of children, and about half have a second parent. The seed is fixed.
"""

import random
import sys
from itertools import accumulate
from pathlib import Path

SYLLABLES = [consonant + vowel for consonant in "bcdfghklmnprstvz" for vowel in "aeiou"]
VOCABULARY = 500_000
DEEPEST = 16


def spelled(rank):
    """Frequent words are short."""
    quotient, remainder = divmod(rank, len(SYLLABLES))
    return (spelled(quotient) if quotient else "n") + SYLLABLES[remainder]


def terms(count):
    """The label, definition, synonyms, parents and wholes of each class. The first three are roots."""
    draw, words = random.Random(0), [spelled(rank) for rank in range(VOCABULARY)]
    # Prose uses the common words more than names do.
    prose, names = (
        list(accumulate((rank + flat) ** -1.35 for rank in range(VOCABULARY))) for flat in (3, 60)
    )

    def some(weights, fewest, most):
        return draw.choices(words, cum_weights=weights, k=draw.randint(fewest, most))

    labels, depths, first_parents, children = [], [], [], []
    for number in range(count):
        parents = []
        if number >= 3:
            parent = draw.randrange(number)
            # Joining a random class's family makes large families larger.
            while first_parents[parent] is not None and (draw.random() < 0.35 or depths[parent] >= DEEPEST):
                parent = first_parents[parent]
            parents = [parent]
            if first_parents[parent] is not None and draw.random() < 0.6:
                uncle = draw.choice(children[first_parents[parent]])
                parents = sorted(
                    {parent, draw.choice([uncle, *children[uncle][:3]])}, key=lambda i: i != parent
                )
            children[parent].append(number)
        inherited = labels[parents[0]][-draw.randint(1, 4) :] if parents and draw.random() < 0.8 else []
        label = [
            *some(names, 1, 2),
            *(word for other in parents[1:] for word in labels[other][:1]),
            *inherited,
        ]
        labels.append(label)
        depths.append(depths[parents[0]] + 1 if parents else 0)
        first_parents.append(parents[0] if parents else None)
        children.append([])
        genus = labels[parents[0]] if parents and draw.random() < 0.4 else []
        synonyms = [[*some(names, 1, 2), *label[1:]] for _ in range(draw.choice([0, 0, 1, 2, 5]))]
        wholes = [int(number * draw.random() ** 2)] if number and draw.random() < 0.3 else []
        yield label, ["a", *genus, "that", *label[:2], *some(prose, 5, 30)], synonyms, parents, wholes


def reworded(all_terms):
    """The same terms for `align` to find: without definitions, and a third with a new first word."""
    draw = random.Random(2)
    for label, _, synonyms, parents, wholes in all_terms:
        changed = draw.random() < 1 / 3
        yield [label[0] + "x" * changed, *label[1:]], [], [] if changed else synonyms[:1], parents, wholes


def write_obo(count, path, bare=False, other=False):
    ids = random.Random(1 + other).sample(range(10**7), count)  # so that an ID says nothing about its class
    prefix, rows = ("Y", reworded(terms(count))) if other else ("X", terms(count))
    with Path(path).open("w") as file:
        file.write("format-version: 1.2\n")
        for own, (label, definition, synonyms, parents, wholes) in zip(ids, rows, strict=True):
            file.write(f"\n[Term]\nid: {prefix}:{own:07}\nname: {' '.join(label)}\n")
            file.writelines(f"is_a: {prefix}:{ids[parent]:07}\n" for parent in parents)
            if not bare:
                if definition:
                    file.write(f'def: "{" ".join(definition)}" []\n')
                file.writelines(f'synonym: "{" ".join(synonym)}" EXACT []\n' for synonym in synonyms)
                file.writelines(f"relationship: part_of {prefix}:{ids[whole]:07}\n" for whole in wholes)


if __name__ == "__main__":
    write_obo(int(sys.argv[1]), sys.argv[2], "--bare" in sys.argv)
