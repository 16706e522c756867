"""A quote as a deal: its phases, and the terms beside its prices."""
