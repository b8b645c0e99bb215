{# A table or model under the user's prefix. On PostgreSQL a view must name its schema, which
   SQLite refuses, so this also places the calling model. #}
{% macro ref(name) -%}
  {%- if schema -%}
    {{ config(schema=schema) }}{{ src(schema ~ '.' ~ user_prefix ~ name) }}
  {%- else -%}
    {{ src(user_prefix ~ name) }}
  {%- endif -%}
{%- endmacro %}

{# The rows of a JSON array, each as `alias.value`. #}
{% macro json_rows(column, alias) -%}
  json_each({{ column }}) AS {{ alias }}
{%- endmacro %}

{# The text at a position of a JSON array. #}
{% macro json_item(array, position) -%}
  json_extract({{ array }}, '$[{{ position }}]')
{%- endmacro %}
