<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <category term="EUnews" label="r/EUnews"/>
  <updated>2026-12-10T15:11:32+00:00</updated>
  <id>/r/EUnews/new/.rss</id>
  <link rel="self" href="https://reddit.example/r/EUnews/new/.rss" type="application/atom+xml"/>
  <link rel="alternate" href="https://reddit.example/r/EUnews/new/" type="text/html"/>
  <subtitle>Fictional sample feed. The posts and their authors are invented.</subtitle>
  <title>newest submissions : EUnews</title>
  <entry>
    <author>
      <name>/u/sample_reader_5</name>
      <uri>https://reddit.example/user/sample_reader_5</uri>
    </author>
    <category term="EUnews" label="r/EUnews"/>
    <content type="html">&amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_5&quot;&gt; /u/sample_reader_5 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://www.tidewren-wire.example/article/poland-opens-baltic-wind-farm-training-school&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/EUnews/comments/1x8nxth/poland_opens_baltic_wind_farm_training/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1x8nxth</id>
    <link href="https://reddit.example/r/EUnews/comments/1x8nxth/poland_opens_baltic_wind_farm_training/"/>
    <updated>2026-12-10T15:11:32+00:00</updated>
    <published>2026-12-10T15:11:32+00:00</published>
    <title>Poland opens Baltic wind farm training school</title>
  </entry>
  <entry>
    <author>
      <name>/u/sample_reader_8</name>
      <uri>https://reddit.example/user/sample_reader_8</uri>
    </author>
    <category term="EUnews" label="r/EUnews"/>
    <content type="html">&amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_8&quot;&gt; /u/sample_reader_8 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://www.quillport-courier.example/business/eu-india-trade-deal-scraps-tariffs-on-solar-panels-and-batteries&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/EUnews/comments/1xejp5c/eu_india_trade_deal_scraps_tariffs_on_solar/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1xejp5c</id>
    <link href="https://reddit.example/r/EUnews/comments/1xejp5c/eu_india_trade_deal_scraps_tariffs_on_solar/"/>
    <updated>2026-12-10T11:53:55+00:00</updated>
    <published>2026-12-10T11:53:55+00:00</published>
    <title>EU-India trade deal scraps tariffs on solar panels and batteries</title>
  </entry>
  <entry>
    <author>
      <name>/u/sample_reader_7</name>
      <uri>https://reddit.example/user/sample_reader_7</uri>
    </author>
    <category term="EUnews" label="r/EUnews"/>
    <content type="html">&amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_7&quot;&gt; /u/sample_reader_7 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://www.quillport-courier.example/news/lisbon-berlin-night-train-is-sold-out-until-march?utm_source=reddit&amp;amp;utm_medium=social&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/EUnews/comments/1xqkerv/the_new_lisbon_to_berlin_night_train_is_already/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1xqkerv</id>
    <link href="https://reddit.example/r/EUnews/comments/1xqkerv/the_new_lisbon_to_berlin_night_train_is_already/"/>
    <updated>2026-12-10T07:56:20+00:00</updated>
    <published>2026-12-10T07:56:20+00:00</published>
    <title>The new Lisbon to Berlin night train is already sold out until March</title>
  </entry>
  <entry>
    <author>
      <name>/u/sample_reader_3</name>
      <uri>https://reddit.example/user/sample_reader_3</uri>
    </author>
    <category term="EUnews" label="r/EUnews"/>
    <content type="html">&amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_3&quot;&gt; /u/sample_reader_3 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://www.tidewren-wire.example/article/brazil-opens-its-first-green-hydrogen-export-terminal&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/EUnews/comments/1x9zphc/brazil_opens_green_hydrogen_export_terminal_first/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1x9zphc</id>
    <link href="https://reddit.example/r/EUnews/comments/1x9zphc/brazil_opens_green_hydrogen_export_terminal_first/"/>
    <updated>2026-12-09T08:48:41+00:00</updated>
    <published>2026-12-09T08:48:41+00:00</published>
    <title>Brazil opens green hydrogen export terminal, first cargo goes to Rotterdam</title>
  </entry>
  <entry>
    <author>
      <name>/u/sample_reader_1</name>
      <uri>https://reddit.example/user/sample_reader_1</uri>
    </author>
    <category term="EUnews" label="r/EUnews"/>
    <content type="html">&lt;!-- SC_OFF --&gt;&lt;div class=&quot;md&quot;&gt;&lt;p&gt;Share a link and say why it is worth reading.&lt;/p&gt;&lt;/div&gt;&lt;!-- SC_ON --&gt; &amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_1&quot;&gt; /u/sample_reader_1 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/EUnews/comments/1xhhtwj/weekly_thread_what_is_making_news_in_your_part_of/&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/EUnews/comments/1xhhtwj/weekly_thread_what_is_making_news_in_your_part_of/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1xhhtwj</id>
    <link href="https://reddit.example/r/EUnews/comments/1xhhtwj/weekly_thread_what_is_making_news_in_your_part_of/"/>
    <updated>2026-12-08T18:20:00+00:00</updated>
    <published>2026-12-08T18:20:00+00:00</published>
    <title>Weekly thread: what is making news in your part of Europe?</title>
  </entry>
  <entry>
    <author>
      <name>/u/sample_reader_9</name>
      <uri>https://reddit.example/user/sample_reader_9</uri>
    </author>
    <category term="EUnews" label="r/EUnews"/>
    <content type="html">&amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_9&quot;&gt; /u/sample_reader_9 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://www.tidewren-wire.example/article/eu-agrees-on-common-charger-for-electric-bikes&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/EUnews/comments/1xeuxme/eu_agrees_on_common_charger_for_electric/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1xeuxme</id>
    <link href="https://reddit.example/r/EUnews/comments/1xeuxme/eu_agrees_on_common_charger_for_electric/"/>
    <updated>2026-12-07T10:40:38+00:00</updated>
    <published>2026-12-07T10:40:38+00:00</published>
    <title>EU agrees on common charger for electric bikes</title>
  </entry>
</feed>
