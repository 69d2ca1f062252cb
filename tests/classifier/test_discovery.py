from classifier.discovery import discover
from classifier.types import Topic

TOPICS = [Topic(1, "Data migration"), Topic(2, "Penetration testing"), Topic(3, "Machine learning")]
TEXTS = [
    "The contracting officer approves the data migration before the closing date.",
    "The team builds a fraud detection model with machine learning.",
    "Ask the contracting officer about the data migration and the closing date.",
    "Each of the fraud detection models is retrained monthly.",
    "It is stored in a graph database.",
]


def test_repeated_phrases_are_offered_unless_covered_or_boilerplate(either):
    found = discover(TEXTS + TEXTS, TOPICS, either, 10)
    assert [(c.phrase.removesuffix("s"), c.count, c.example) for c in found] == [("fraud detection model", 2, 1)]


def test_a_near_synonym_points_to_its_topic(resources):
    texts = ["They ordered a penetration assessment.", "The penetration assessment is repeated every year."]
    assert [candidate.nearest for candidate in discover(texts, TOPICS, resources, 10)] == [2]


def test_it_works_without_topics_or_texts(resources):
    assert "data migration" in [candidate.phrase for candidate in discover(TEXTS, [], resources, 10)]
    assert discover([], TOPICS, resources, 10) == []
