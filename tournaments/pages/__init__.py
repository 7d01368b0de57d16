"""The director's pages, the printed papers, and the pages for the room."""
