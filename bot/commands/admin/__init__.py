"""/admin: setting up and overseeing a league."""
