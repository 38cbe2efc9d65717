"""Reply, pictures, and the wording that several answers share."""
