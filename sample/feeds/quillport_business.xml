<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <channel>
    <title>Quillport Courier: Business</title>
    <link>https://www.quillport-courier.example/</link>
    <description>Fictional sample feed. The outlet and everything it reports are invented.</description>
    <language>en-gb</language>
    <item>
      <title>Train builders line up for Chicago-Detroit high-speed rail contract</title>
      <link>https://www.quillport-courier.example/business/train-builders-line-up-for-chicago-detroit-high-speed-rail-contract</link>
      <guid isPermaLink="false">quillport-courier-4397</guid>
      <pubDate>Thu, 10 Dec 2026 16:20:00 GMT</pubDate>
      <dc:creator>Business desk</dc:creator>
      <description>The newly approved US line will need 22 trains, to be ordered next autumn.</description>
      <category>Transport</category>
    </item>
    <item>
      <title>EU-India trade deal scraps tariffs on solar panels and batteries</title>
      <link>https://www.quillport-courier.example/business/eu-india-trade-deal-scraps-tariffs-on-solar-panels-and-batteries?utm_source=rss&amp;utm_medium=business</link>
      <guid isPermaLink="false">quillport-courier-4361</guid>
      <pubDate>Thu, 10 Dec 2026 10:50:00 GMT</pubDate>
      <dc:creator>Business desk</dc:creator>
      <description>Duties of up to 20% will be phased out from July. British exporters are asking for the same terms.</description>
      <category>Trade</category>
    </item>
    <item>
      <title>Norway's salmon exporters switch from air freight to rail</title>
      <link>https://www.quillport-courier.example/business/norways-salmon-exporters-switch-from-air-freight-to-rail</link>
      <guid isPermaLink="false">quillport-courier-4337</guid>
      <pubDate>Thu, 10 Dec 2026 08:15:00 GMT</pubDate>
      <dc:creator>Business desk</dc:creator>
      <description>A new way of chilling keeps fish fresh for the three days to Paris.</description>
    </item>
    <item>
      <title>Brazil starts green hydrogen exports to Europe from new terminal</title>
      <link>https://www.quillport-courier.example/business/brazil-starts-green-hydrogen-exports-to-europe-from-new-terminal?utm_source=rss&amp;utm_medium=business</link>
      <guid isPermaLink="false">quillport-courier-4301</guid>
      <pubDate>Wed, 09 Dec 2026 16:05:00 GMT</pubDate>
      <dc:creator>Business desk</dc:creator>
      <description>Dutch fertiliser makers have bought the first ten years of output at a fixed price.</description>
      <category>Energy</category>
    </item>
    <item>
      <title>Portugal's cork exports reach a new high</title>
      <link>https://www.quillport-courier.example/business/portugals-cork-exports-reach-a-new-high</link>
      <guid isPermaLink="false">quillport-courier-4289</guid>
      <pubDate>Wed, 09 Dec 2026 14:15:00 GMT</pubDate>
      <dc:creator>Business desk</dc:creator>
      <description>Builders now buy almost as much of the bark as winemakers do.</description>
    </item>
    <item>
      <title>UK small firms report best November since records began</title>
      <link>https://www.quillport-courier.example/business/uk-small-firms-report-best-november-since-records-began</link>
      <guid isPermaLink="false">quillport-courier-4253</guid>
      <pubDate>Wed, 09 Dec 2026 07:05:00 GMT</pubDate>
      <dc:creator>Business desk</dc:creator>
      <description>Repair shops and bakeries led the rise in sales.</description>
    </item>
    <item>
      <title>Freight rates ease as Panama Canal lets more ships through</title>
      <link>https://www.quillport-courier.example/business/freight-rates-ease-as-panama-canal-lets-more-ships-through?utm_source=rss&amp;utm_medium=business</link>
      <guid isPermaLink="false">quillport-courier-4226</guid>
      <pubDate>Tue, 08 Dec 2026 18:00:00 GMT</pubDate>
      <dc:creator>Business desk</dc:creator>
      <description>The cost of sending a container from Shanghai to New York fell 6%.</description>
      <category>Trade</category>
    </item>
    <item>
      <title>German steelworks buys Namibia's green hydrogen iron</title>
      <link>https://www.quillport-courier.example/business/german-steelworks-buys-namibias-green-hydrogen-iron</link>
      <guid isPermaLink="false">quillport-courier-4205</guid>
      <pubDate>Tue, 08 Dec 2026 12:40:00 GMT</pubDate>
      <dc:creator>Business desk</dc:creator>
      <description>The buyer will pay about a third more than for iron made with coal.</description>
      <category>Energy</category>
    </item>
    <item>
      <title>Finnish paper mill reopens to make textile fibre</title>
      <link>https://www.quillport-courier.example/business/finnish-paper-mill-reopens-to-make-textile-fibre</link>
      <guid isPermaLink="false">quillport-courier-4190</guid>
      <pubDate>Tue, 08 Dec 2026 09:45:00 GMT</pubDate>
      <dc:creator>Business desk</dc:creator>
      <description>The plant in Finland will turn birch pulp into yarn and employ 250 people.</description>
    </item>
    <item>
      <title>Record coffee harvest in Brazil may not make your latte cheaper</title>
      <link>https://www.quillport-courier.example/business/record-coffee-harvest-in-brazil-may-not-make-your-latte-cheaper</link>
      <guid isPermaLink="false">quillport-courier-4145</guid>
      <pubDate>Mon, 07 Dec 2026 15:10:00 GMT</pubDate>
      <dc:creator>Business desk</dc:creator>
      <description>Beans account for less than a tenth of the price of a cup, roasters say.</description>
      <category>Trade</category>
    </item>
    <item>
      <title>Repair cafes push up sales of spare parts</title>
      <link>https://www.quillport-courier.example/business/repair-cafes-push-up-sales-of-spare-parts</link>
      <guid isPermaLink="false">quillport-courier-4136</guid>
      <pubDate>Mon, 07 Dec 2026 12:15:00 GMT</pubDate>
      <dc:creator>Business desk</dc:creator>
      <description>Orders for kettle lids and vacuum cleaner belts have doubled in Britain since 2024.</description>
    </item>
    <item>
      <title>Green hydrogen stocks slip as investors take profits</title>
      <link>https://www.quillport-courier.example/business/green-hydrogen-stocks-slip-as-investors-take-profits</link>
      <guid isPermaLink="false">quillport-courier-4112</guid>
      <pubDate>Mon, 07 Dec 2026 08:00:00 GMT</pubDate>
      <dc:creator>Business desk</dc:creator>
      <description>Shares in electrolyser makers fell 3% in London after a month of gains.</description>
    </item>
  </channel>
</rss>
