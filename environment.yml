name: postdoc
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - jupyterlab
  - pip:
      - --constraint constraints.txt
      - --editable .[study,dev]
