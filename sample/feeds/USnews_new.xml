<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <category term="USnews" label="r/USnews"/>
  <updated>2026-12-10T12:47:06+00:00</updated>
  <id>/r/USnews/new/.rss</id>
  <link rel="self" href="https://reddit.example/r/USnews/new/.rss" type="application/atom+xml"/>
  <link rel="alternate" href="https://reddit.example/r/USnews/new/" type="text/html"/>
  <subtitle>Fictional sample feed. The posts and their authors are invented.</subtitle>
  <title>newest submissions : USnews</title>
  <entry>
    <author>
      <name>/u/sample_reader_1</name>
      <uri>https://reddit.example/user/sample_reader_1</uri>
    </author>
    <category term="USnews" label="r/USnews"/>
    <content type="html">&amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_1&quot;&gt; /u/sample_reader_1 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://www.lanternfield-times.example/2026/12/10/world/chicago-detroit-high-speed-rail-line-wins-federal-approval.html&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/USnews/comments/1xcupbt/chicago_detroit_high_speed_rail_line_wins_federal/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1xcupbt</id>
    <link href="https://reddit.example/r/USnews/comments/1xcupbt/chicago_detroit_high_speed_rail_line_wins_federal/"/>
    <updated>2026-12-10T12:47:06+00:00</updated>
    <published>2026-12-10T12:47:06+00:00</published>
    <title>Chicago-Detroit High-Speed Rail Line Wins Federal Approval</title>
  </entry>
  <entry>
    <author>
      <name>/u/sample_reader_2</name>
      <uri>https://reddit.example/user/sample_reader_2</uri>
    </author>
    <category term="USnews" label="r/USnews"/>
    <content type="html">&amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_2&quot;&gt; /u/sample_reader_2 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://www.tidewren-wire.example/article/us-approves-high-speed-rail-line-between-chicago-and-detroit?utm_source=reddit&amp;amp;utm_medium=social&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/USnews/comments/1xcqhvb/chicago_to_detroit_in_two_hours_high_speed_rail/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1xcqhvb</id>
    <link href="https://reddit.example/r/USnews/comments/1xcqhvb/chicago_to_detroit_in_two_hours_high_speed_rail/"/>
    <updated>2026-12-10T08:50:17+00:00</updated>
    <published>2026-12-10T08:50:17+00:00</published>
    <title>Chicago to Detroit in two hours: high-speed rail line approved</title>
  </entry>
  <entry>
    <author>
      <name>/u/sample_reader_1</name>
      <uri>https://reddit.example/user/sample_reader_1</uri>
    </author>
    <category term="USnews" label="r/USnews"/>
    <content type="html">&lt;!-- SC_OFF --&gt;&lt;div class=&quot;md&quot;&gt;&lt;p&gt;Share a link and say why it is worth reading.&lt;/p&gt;&lt;/div&gt;&lt;!-- SC_ON --&gt; &amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_1&quot;&gt; /u/sample_reader_1 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/USnews/comments/1x8xwcw/which_local_news_sources_do_you_still_read_every/&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/USnews/comments/1x8xwcw/which_local_news_sources_do_you_still_read_every/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1x8xwcw</id>
    <link href="https://reddit.example/r/USnews/comments/1x8xwcw/which_local_news_sources_do_you_still_read_every/"/>
    <updated>2026-12-09T23:05:00+00:00</updated>
    <published>2026-12-09T23:05:00+00:00</published>
    <title>Which local news sources do you still read every day?</title>
  </entry>
  <entry>
    <author>
      <name>/u/sample_reader_2</name>
      <uri>https://reddit.example/user/sample_reader_2</uri>
    </author>
    <category term="USnews" label="r/USnews"/>
    <content type="html">&amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_2&quot;&gt; /u/sample_reader_2 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://www.lanternfield-times.example/2026/12/09/world/water-vapor-is-detected-on-a-nearby-rocky-planet.html&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/USnews/comments/1x9b5ke/water_vapor_is_detected_on_a_nearby_rocky/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1x9b5ke</id>
    <link href="https://reddit.example/r/USnews/comments/1x9b5ke/water_vapor_is_detected_on_a_nearby_rocky/"/>
    <updated>2026-12-09T22:41:57+00:00</updated>
    <published>2026-12-09T22:41:57+00:00</published>
    <title>Water Vapor Is Detected on a Nearby Rocky Planet</title>
  </entry>
  <entry>
    <author>
      <name>/u/sample_reader_4</name>
      <uri>https://reddit.example/user/sample_reader_4</uri>
    </author>
    <category term="USnews" label="r/USnews"/>
    <content type="html">&amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_4&quot;&gt; /u/sample_reader_4 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://www.lanternfield-times.example/2026/12/08/world/new-mexico-chile-growers-try-farming-under-solar-panels.html&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/USnews/comments/1xvvzdv/new_mexico_chile_growers_try_farming_under_solar/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1xvvzdv</id>
    <link href="https://reddit.example/r/USnews/comments/1xvvzdv/new_mexico_chile_growers_try_farming_under_solar/"/>
    <updated>2026-12-08T21:44:26+00:00</updated>
    <published>2026-12-08T21:44:26+00:00</published>
    <title>New Mexico Chile Growers Try Farming Under Solar Panels</title>
  </entry>
  <entry>
    <author>
      <name>/u/sample_reader_9</name>
      <uri>https://reddit.example/user/sample_reader_9</uri>
    </author>
    <category term="USnews" label="r/USnews"/>
    <content type="html">&amp;#32; submitted by &amp;#32; &lt;a href=&quot;https://reddit.example/user/sample_reader_9&quot;&gt; /u/sample_reader_9 &lt;/a&gt; &lt;br/&gt; &lt;span&gt;&lt;a href=&quot;https://www.lanternfield-times.example/2026/12/07/world/the-subway-map-gets-a-redesign-and-riders-have-opinions.html&quot;&gt;[link]&lt;/a&gt;&lt;/span&gt; &amp;#32; &lt;span&gt;&lt;a href=&quot;https://reddit.example/r/USnews/comments/1xpvcbg/new_york_has_a_new_subway_map_riders_have/&quot;&gt;[comments]&lt;/a&gt;&lt;/span&gt;</content>
    <id>t3_1xpvcbg</id>
    <link href="https://reddit.example/r/USnews/comments/1xpvcbg/new_york_has_a_new_subway_map_riders_have/"/>
    <updated>2026-12-07T05:48:17+00:00</updated>
    <published>2026-12-07T05:48:17+00:00</published>
    <title>New York has a new subway map. Riders have opinions.</title>
  </entry>
</feed>
