# `table` names the model that a task reads.
tasks:
  nlp:
    type: python
    class: data_science.LanguageProcessing
    parameters:
      table: dim_documents

  wordcloud:
    type: python
    class: data_science.RenderCloud
    on_fail: no_skip  # a folder that cannot be written holds up no digest
    parameters:
      table: dim_documents
      days: 30
      stopwords: [says, said]  # besides those of each text's language

  summaries:
    type: python
    class: data_science.Summaries
    on_fail: no_skip  # the briefing stands without them
    parameters:
      method: extractive  # or bart
      seconds: 60  # for each run; the newest articles come first

  countries:
    type: python
    class: data_science.Countries

  stories:
    type: python
    class: data_science.Stories
    on_fail: no_skip  # desks and search stand without them

  similar_items:
    type: python
    class: data_science.SimilarItems
    on_fail: no_skip  # the briefing stands without them
    parameters:
      table: dim_documents
      method: blend  # or doc2vec
