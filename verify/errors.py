"""The failure that a user can mend."""


class UserError(Exception):
    """Bad usage, a bad file or a passed limit: exit status 2. Each argument is a line to show."""
