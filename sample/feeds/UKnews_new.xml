<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <category term="UKnews" label="r/UKnews"/>
  <updated>2026-12-10T18:04:58+00:00</updated>
  <id>/r/UKnews/new/.rss</id>
  <link rel="self" href="https://reddit.example/r/UKnews/new/.rss" type="application/atom+xml"/>
  <link rel="alternate" href="https://reddit.example/r/UKnews/new/" type="text/html"/>
  <subtitle>Fictional sample feed. The posts and their authors are invented.</subtitle>
  <title>newest submissions : UKnews</title>
  <entry>
    <author>
      <name>/u/sample_reader_5</name>
      <uri>https://reddit.example/user/sample_reader_5</uri>
    </author>
    <category term="UKnews" label="r/UKnews"/>
    <content type="html">&amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_5&quot;&gt; /u/sample_reader_5 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://www.quillport-courier.example/news/wales-to-give-every-seven-year-old-a-library-card&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/UKnews/comments/1xnjf2c/wales_to_give_every_seven_year_old_a_library/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1xnjf2c</id>
    <link href="https://reddit.example/r/UKnews/comments/1xnjf2c/wales_to_give_every_seven_year_old_a_library/"/>
    <updated>2026-12-10T18:04:58+00:00</updated>
    <published>2026-12-10T18:04:58+00:00</published>
    <title>Wales to give every seven-year-old a library card</title>
  </entry>
  <entry>
    <author>
      <name>/u/sample_reader_2</name>
      <uri>https://reddit.example/user/sample_reader_2</uri>
    </author>
    <category term="UKnews" label="r/UKnews"/>
    <content type="html">&amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_2&quot;&gt; /u/sample_reader_2 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://www.voltwright-energy.example/analysis/uk-to-require-certificates-of-origin-for-green-hydrogen-imports/&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/UKnews/comments/1xu51k9/uk_to_require_certificates_of_origin_for_green/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1xu51k9</id>
    <link href="https://reddit.example/r/UKnews/comments/1xu51k9/uk_to_require_certificates_of_origin_for_green/"/>
    <updated>2026-12-10T15:16:47+00:00</updated>
    <published>2026-12-10T15:16:47+00:00</published>
    <title>UK to require certificates of origin for green hydrogen imports</title>
  </entry>
  <entry>
    <author>
      <name>/u/sample_reader_2</name>
      <uri>https://reddit.example/user/sample_reader_2</uri>
    </author>
    <category term="UKnews" label="r/UKnews"/>
    <content type="html">&amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_2&quot;&gt; /u/sample_reader_2 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://www.quillport-courier.example/business/uk-small-firms-report-best-november-since-records-began&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/UKnews/comments/1xtfn7q/uk_small_firms_report_best_november_since_records/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1xtfn7q</id>
    <link href="https://reddit.example/r/UKnews/comments/1xtfn7q/uk_small_firms_report_best_november_since_records/"/>
    <updated>2026-12-09T07:50:56+00:00</updated>
    <published>2026-12-09T07:50:56+00:00</published>
    <title>UK small firms report best November since records began</title>
  </entry>
  <entry>
    <author>
      <name>/u/sample_reader_8</name>
      <uri>https://reddit.example/user/sample_reader_8</uri>
    </author>
    <category term="UKnews" label="r/UKnews"/>
    <content type="html">&amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_8&quot;&gt; /u/sample_reader_8 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://www.quillport-courier.example/news/scotland-switches-on-worlds-largest-tidal-power-array&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/UKnews/comments/1x2v5mz/scotland_switches_on_worlds_largest_tidal_power/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1x2v5mz</id>
    <link href="https://reddit.example/r/UKnews/comments/1x2v5mz/scotland_switches_on_worlds_largest_tidal_power/"/>
    <updated>2026-12-09T07:29:11+00:00</updated>
    <published>2026-12-09T07:29:11+00:00</published>
    <title>Scotland switches on world's largest tidal power array</title>
  </entry>
  <entry>
    <author>
      <name>/u/sample_reader_2</name>
      <uri>https://reddit.example/user/sample_reader_2</uri>
    </author>
    <category term="UKnews" label="r/UKnews"/>
    <content type="html">&amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_2&quot;&gt; /u/sample_reader_2 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://www.quillport-courier.example/news/roman-mosaic-uncovered-beneath-a-york-car-park&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/UKnews/comments/1xws48s/they_found_a_roman_mosaic_under_a_car_park_in/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1xws48s</id>
    <link href="https://reddit.example/r/UKnews/comments/1xws48s/they_found_a_roman_mosaic_under_a_car_park_in/"/>
    <updated>2026-12-08T08:16:26+00:00</updated>
    <published>2026-12-08T08:16:26+00:00</published>
    <title>They found a Roman mosaic under a car park in York</title>
  </entry>
  <entry>
    <author>
      <name>/u/sample_reader_5</name>
      <uri>https://reddit.example/user/sample_reader_5</uri>
    </author>
    <category term="UKnews" label="r/UKnews"/>
    <content type="html">&amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_5&quot;&gt; /u/sample_reader_5 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://www.quillport-courier.example/news/beavers-build-their-first-dam-in-a-manchester-park?utm_source=reddit&amp;amp;utm_medium=social&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/UKnews/comments/1xc0y94/beavers_build_their_first_dam_in_a_manchester/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1xc0y94</id>
    <link href="https://reddit.example/r/UKnews/comments/1xc0y94/beavers_build_their_first_dam_in_a_manchester/"/>
    <updated>2026-12-07T07:18:03+00:00</updated>
    <published>2026-12-07T07:18:03+00:00</published>
    <title>Beavers build their first dam in a Manchester park</title>
  </entry>
</feed>
