"""Building the static site: python -m webapp.phone.site build/site"""
