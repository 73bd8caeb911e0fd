project:
  type: website
  output-dir: _docs

format:
  html:
    theme: cosmo
    toc: true
    html-math-method: mathml # needs no download
    mainfont: system-ui
    grid: { body-width: 1050px }

website:
  title: inme
  sidebar:
    style: docked
    search: true
    collapse-level: 1
    contents:
      - index.ipynb
      - section: The course
        contents:
          - ontology/03_toy.ipynb
          - ontology/04_ancestors.ipynb
          - embedding/10_matrix/00_plain_matrices.ipynb
          - embedding/10_matrix/01_plain_autoencoder.ipynb
          - embedding/10_matrix/02_plain_averaging.ipynb
          - tasks/00_holding_out.ipynb
          - tasks/01_plain_metrics.ipynb
          - forest/00_plain_forest.ipynb
          - annotated_inme.ipynb
          - report/00_tsne.ipynb
          - annotated_clustering.ipynb
          - boosted/00_plain_boosting.ipynb
          - logic/01_completion.ipynb
          - experiment/08_relations.ipynb
          - proposals/40_same_meaning.ipynb
          - boosted/01_plain_tuning.ipynb
      - section: Run it
        contents: [eval.ipynb, suggest.ipynb, align.ipynb, clustering.ipynb, grid.ipynb, clustering_grid.ipynb, paper.ipynb, figures.ipynb]
      - reference.ipynb
      - { section: Ontology, contents: ontology/*.ipynb }
      - { section: Logic, contents: logic/*.ipynb }
      - { section: Text, contents: text/*.ipynb }
      - { section: Embedding, contents: embedding/**/*.ipynb }
      - { section: Tasks, contents: tasks/*.ipynb }
      - { section: Forest, contents: forest/*.ipynb }
      - { section: Boosted ranker, contents: boosted/*.ipynb }
      - { section: Proposals, contents: proposals/*.ipynb }
      - { section: Curation, contents: curation/*.ipynb }
      - { section: Clustering, contents: clustering/*.ipynb }
      - { section: Experiment, contents: experiment/*.ipynb }
      - { section: Paper, contents: paper/*.ipynb }
      - { section: Core, contents: core/**/*.ipynb }
      - { section: Reading, contents: reading/**/*.ipynb }
      - { section: Report, contents: report/*.ipynb }
      - { section: Commands, contents: commands/*.ipynb }
      - package.ipynb
