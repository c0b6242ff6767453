"""An invented field whose topics have their own words, and cite their neighbours more than the rest."""

import random

from litgap.corpus.field import Category
from tests.builders import cites, corpus_of, paper

TOPICS = {
    "glacier": "ice melt moraine crevasse snow",
    "coral": "reef bleaching polyp lagoon algae",
    "volcano": "lava magma crater ash eruption",
}


def topical(each=10, start=0):
    """Papers named after their topic, such as coral3, with no category."""
    chance = random.Random(start)
    return [
        paper(f"{topic}{n}", title=f"A {topic} survey", abstract=" ".join(chance.sample(words.split(), 4)))
        for topic, words in TOPICS.items()
        for n in range(start, start + each)
    ]


def siblings():
    """Five categories, of which the first two are one topic under two names."""
    priors = "prior posterior sampler chain"
    words = {"bayesian-analysis": priors, "bayesian-inference": priors, **TOPICS}
    papers = [paper(f"{id}{n}", id, abstract=text) for id, text in words.items() for n in range(3)]
    categories = tuple(Category(id, id.replace("-", " ")) for id in words)
    return corpus_of(*papers, paper("more", "bayesian-analysis", abstract=priors), categories=categories)


def growing_field(topics=24, years=range(2000, 2016), each_year=24, seed=0):
    """Topics stand on a ring. A paper's words and citations come from near its own topic."""
    chance, parts, earlier = random.Random(seed), [], []
    for year in years:
        new = [(f"p{year}-{n}", chance.randrange(topics)) for n in range(each_year)]
        for id, topic in new:
            words = " ".join(f"w{round(chance.gauss(topic, 2)) % topics}" for _ in range(12))
            parts.append(paper(id, year=year, title=id, abstract=words, keywords=(f"Topic {topic}",)))
            aims = [round(chance.gauss(topic, 3)) % topics for _ in range(2)]
            pools = [[other for other, theirs in earlier if theirs == aim] for aim in aims]
            parts.append(cites(id, *(chance.choice(pool) for pool in pools if pool), f"outside{aims[0]}"))
        earlier += new
    return corpus_of(*parts)
