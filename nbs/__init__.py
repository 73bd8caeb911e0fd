"""Makes the runner notebooks in this folder the package data `inme.runners`."""
