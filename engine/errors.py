"""The one error for anything a user can put right."""


class InputError(ValueError):
    """The data or a choice cannot be used. The message names the cause and the way out."""
