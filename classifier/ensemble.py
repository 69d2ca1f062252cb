"""The default method."""

from classifier.published import PublishedModel


class Ensemble(PublishedModel):
    @classmethod
    def train(cls, topics, examples, resources):
        return PublishedModel.train("neighbours", examples, resources)
