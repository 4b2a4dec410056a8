"""Django wiring: settings, URLs and the WSGI entry point."""
