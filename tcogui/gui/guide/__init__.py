"""The guided start's pages."""
