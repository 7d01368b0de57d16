from django.apps import AppConfig


class KerflipConfig(AppConfig):
    name = "kerflip_api"

    def ready(self) -> None:
        from clubs import restoring
        from eventlog.jobs import JOBS
        from games.spectators import close_spectator_links
        from kerflip_api.storage.automatic import automatic_backups

        JOBS.append(automatic_backups.back_up_if_due)
        restoring.subscribers.append(close_spectator_links)
