"""What runs Django: the HTTP gateway, its threads, and the work beside them."""
