"""Every way that a tournament changes. The API and the pages both come through here."""
