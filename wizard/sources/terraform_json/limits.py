"""The limits for a plan or a state. Those for its JSON are in json_values.py."""

MAX_RESOURCES = 400  # of the sought types, which include more than tasks
MAX_ALL_RESOURCES = 20_000  # of any type; a real plan of 4 MiB has under 5,000
MAX_ATTRIBUTES = 100  # of one such resource
MAX_ADDRESS_LENGTH = 1000
MAX_VARIABLES = 1000  # in a .tfvars.json that may hold a document

# Past one of these, a document that is marked sensitive is unresolved.
MAX_SECRETS = 5000
MAX_SEARCHED_CHARACTERS = 50_000_000  # each secret counts a document's length again
MAX_SECRETS_FOUND = 5000
