from django.apps import AppConfig


class RefereeConfig(AppConfig):
    name = "referee"

    def ready(self) -> None:
        from eventlog import indexing
        from referee.selectors.terms import terms_of, texts_of

        indexing.TERMS.append(terms_of)
        indexing.TEXTS.append(texts_of)
