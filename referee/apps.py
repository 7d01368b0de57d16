from django.apps import AppConfig


class RefereeConfig(AppConfig):
    name = "referee"

    def ready(self) -> None:
        from clubs import erasure
        from eventlog import indexing
        from games.services import changes
        from referee.selectors.terms import terms_of, texts_of
        from referee.services import referrals  # noqa: F401 - registers its event
        from referee.services.interests import follow_erasure
        from referee.services.marks import mark_acts

        indexing.TERMS.append(terms_of)
        indexing.TEXTS.append(texts_of)
        changes.subscribers.append(mark_acts)
        erasure.subscribers.append(follow_erasure)  # after the tournaments have erased their groups' names
