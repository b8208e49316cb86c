"""This package builds the static site. Run it as `python -m webapp.phone.site build/site`."""
