{% from 'sql/macros.sql' import json_item, json_rows, ref -%}
-- One row per document and publisher's tag.
SELECT d.document_id
     , {{ json_item('c.value', 0) }} AS scheme
     , {{ json_item('c.value', 1) }} AS term
     , d.document_id || ' ' || {{ json_item('c.value', 0) }} || ' | ' || {{ json_item('c.value', 1) }}
       AS category_key
  FROM {{ ref('dim_documents') }} AS d
     , {{ json_rows('d.categories', 'c') }}
