"""A small invented vocabulary, and model-labelled paragraphs for it."""

from itertools import product

from classifier.types import Example, Passage, Topic

JAVA, KUBERNETES, ORACLE, GO, HELP, CONTINUITY, MIGRATION = range(11, 18)
TOPICS = [
    Topic(JAVA, "Java"),
    Topic(KUBERNETES, "Kubernetes", ("K8s",)),
    Topic(ORACLE, "Oracle"),
    Topic(GO, "Go", ("Golang",)),
    Topic(HELP, "Tier one"),
    Topic(CONTINUITY, "Resilience"),
    Topic(MIGRATION, "Data migration", ("migration de données",)),
]
# Neither topic is ever named, so only labels can teach them.
DUTIES = {
    HELP: [
        "answer user calls and reset forgotten passwords",
        "log user calls as trouble tickets",
        "close trouble tickets and reset locked passwords",
        "take user calls about printers and laptops",
    ],
    CONTINUITY: [
        "restore nightly backups at the standby site",
        "fail over to the standby site after an outage",
        "test nightly backups against an outage",
        "copy nightly backups to tape in a remote vault",
    ],
    None: [
        "sign the attached wage declaration",
        "park in the visitor spaces only",
        "wear a badge in the building",
        "send the signed wage forms by post",
    ],
}
SUBJECTS = ["The contractor shall", "The supplier must", "Staff will", "The team is to", "The vendor agrees to"]


def examples():
    rows = [(f"{who} {duty}.", topic) for who, topic in product(SUBJECTS, DUTIES) for duty in DUTIES[topic]]
    return [example(number, text, [topic] if topic else []) for number, (text, topic) in enumerate(rows)]


def example(number, text, topics=(), rejected=()):
    return Example(number, Passage(text), frozenset(topics), number // 3, frozenset(rejected))


def suggest(model, text, topics=TOPICS):
    return model.suggest([Passage(text)], topics)[0]


def chosen(model, text, topics=TOPICS):
    return {suggestion.topic for suggestion in suggest(model, text, topics) if suggestion.chosen}
