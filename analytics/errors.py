"""The one error that is the user's to mend."""


class InputError(ValueError):
    """Bad input. The message is shown as it is, so it names the cause and the next step."""
