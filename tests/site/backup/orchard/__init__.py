"""An app that only the tests know. Its migrations stand for two releases."""
