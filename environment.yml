# Run from the checkout: micromamba create -f environment.yml
# The other dependencies, and their versions, come from pyproject.toml and constraints.txt.
name: inme
channels:
  - conda-forge
dependencies:
  - python>=3.11.5,<3.12
  - pip
  - pip:
      - --constraint constraints.txt
      - --editable .[dev]
