"""What the code assumes of each feed's content. Syncs and `frontoffice doctor` share these."""
