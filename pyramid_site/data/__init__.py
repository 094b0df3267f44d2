"""The stores as a whole: reaching them, migrating, copying, and noticing a change of them."""
