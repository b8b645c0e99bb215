{# A table or model under the user's prefix. On PostgreSQL a view must name its schema, which
   SQLite refuses, so this also places the calling model, and `schema` tells the two apart. #}
{% macro ref(name) -%}
  {%- if schema -%}
    {{ config(schema=schema) }}{{ src(schema ~ '.' ~ user_prefix ~ name) }}
  {%- else -%}
    {{ src(user_prefix ~ name) }}
  {%- endif -%}
{%- endmacro %}

{# The rows of a JSON array, each as `alias.value`. #}
{% macro json_rows(column, alias) -%}
  {%- if schema -%}
    jsonb_array_elements(({{ column }})::jsonb) AS {{ alias }}
  {%- else -%}
    json_each({{ column }}) AS {{ alias }}
  {%- endif -%}
{%- endmacro %}

{# The text at a position of a JSON array. #}
{% macro json_item(array, position) -%}
  {%- if schema -%}
    ({{ array }} ->> {{ position }})
  {%- else -%}
    json_extract({{ array }}, '$[{{ position }}]')
  {%- endif -%}
{%- endmacro %}
