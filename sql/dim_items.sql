{% from 'sql/macros.sql' import ref -%}
-- One row per reviewed item. A review that several sites carry counts once.
SELECT i.item
     , COUNT(*)      AS reviews
     , AVG(r.rating) AS average_rating
     , MAX(CASE WHEN r.dated = 1 THEN r.published END) AS last_published
     , i.search_name
     , i.file_name
  FROM {{ ref('nd_items') }} AS i
  JOIN {{ ref('nd_item_reviews') }} AS r ON r.item = i.item
 GROUP BY i.item, i.search_name, i.file_name
