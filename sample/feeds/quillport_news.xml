<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <channel>
    <title>Quillport Courier: News</title>
    <link>https://www.quillport-courier.example/</link>
    <description>Fictional sample feed. The outlet and everything it reports are invented.</description>
    <language>en-gb</language>
    <item>
      <title>Wales to give every seven-year-old a library card</title>
      <link>https://www.quillport-courier.example/news/wales-to-give-every-seven-year-old-a-library-card</link>
      <guid isPermaLink="false">quillport-courier-4403</guid>
      <pubDate>Thu, 10 Dec 2026 17:10:00 GMT</pubDate>
      <dc:creator>News desk</dc:creator>
      <description>The cards will be handed out in schools from February.</description>
    </item>
    <item>
      <title>EU-India trade deal scraps tariffs on solar panels and batteries</title>
      <link>https://www.quillport-courier.example/business/eu-india-trade-deal-scraps-tariffs-on-solar-panels-and-batteries?utm_source=rss&amp;utm_medium=news</link>
      <guid isPermaLink="false">quillport-courier-4361</guid>
      <pubDate>Thu, 10 Dec 2026 10:50:00 GMT</pubDate>
      <dc:creator>Business desk</dc:creator>
      <description>Duties of up to 20% will be phased out from July. British exporters are asking for the same terms.</description>
      <category>Trade</category>
    </item>
    <item>
      <title>Water vapour on rocky planet excites astronomers</title>
      <link>https://www.quillport-courier.example/news/water-vapour-on-rocky-planet-excites-astronomers</link>
      <guid isPermaLink="false">quillport-courier-4349</guid>
      <pubDate>Thu, 10 Dec 2026 09:05:00 GMT</pubDate>
      <dc:creator>Science desk</dc:creator>
      <description>A spectrograph built in Edinburgh made the measurement from a mountain top in Chile.</description>
      <category>Science</category>
    </item>
    <item>
      <title>Lisbon-Berlin night train is sold out until March</title>
      <link>https://www.quillport-courier.example/news/lisbon-berlin-night-train-is-sold-out-until-march</link>
      <guid isPermaLink="false">quillport-courier-4331</guid>
      <pubDate>Thu, 10 Dec 2026 07:15:00 GMT</pubDate>
      <dc:creator>Transport desk</dc:creator>
      <description>Fares on the new sleeper start at €79 for a journey through Spain and France.</description>
      <category>Transport</category>
    </item>
    <item>
      <title>How to roast a turkey without drying it out</title>
      <link>https://www.quillport-courier.example/news/how-to-roast-a-turkey-without-drying-it-out</link>
      <guid isPermaLink="false">quillport-courier-4304</guid>
      <pubDate>Wed, 09 Dec 2026 17:30:00 GMT</pubDate>
      <dc:creator>News desk</dc:creator>
      <description>Salt it two days ahead and trust a thermometer, our test kitchen says.</description>
    </item>
    <item>
      <title>Brazil starts green hydrogen exports to Europe from new terminal</title>
      <link>https://www.quillport-courier.example/business/brazil-starts-green-hydrogen-exports-to-europe-from-new-terminal?utm_source=rss&amp;utm_medium=news</link>
      <guid isPermaLink="false">quillport-courier-4301</guid>
      <pubDate>Wed, 09 Dec 2026 16:05:00 GMT</pubDate>
      <dc:creator>Business desk</dc:creator>
      <description>Dutch fertiliser makers have bought the first ten years of output at a fixed price.</description>
      <category>Energy</category>
    </item>
    <item>
      <title>Baby mammoth emerges from Siberia's permafrost with its fur intact</title>
      <link>https://www.quillport-courier.example/news/baby-mammoth-emerges-from-siberias-permafrost-with-its-fur-intact</link>
      <guid isPermaLink="false">quillport-courier-4277</guid>
      <pubDate>Wed, 09 Dec 2026 12:20:00 GMT</pubDate>
      <dc:creator>Science desk</dc:creator>
      <description>Researchers in Russia say its stomach may show what grew on the ice age steppe.</description>
      <category>Science</category>
    </item>
    <item>
      <title>Scotland switches on world's largest tidal power array</title>
      <link>https://www.quillport-courier.example/news/scotland-switches-on-worlds-largest-tidal-power-array</link>
      <guid isPermaLink="false">quillport-courier-4250</guid>
      <pubDate>Wed, 09 Dec 2026 06:45:00 GMT</pubDate>
      <dc:creator>Energy desk</dc:creator>
      <description>Sixty turbines on the seabed off Orkney can supply 90,000 homes.</description>
      <category>Energy</category>
    </item>
    <item>
      <title>Rio dims its beach lights and the sea turtles come back to nest</title>
      <link>https://www.quillport-courier.example/news/rio-dims-its-beach-lights-and-the-sea-turtles-come-back-to-nest</link>
      <guid isPermaLink="false">quillport-courier-4229</guid>
      <pubDate>Tue, 08 Dec 2026 19:25:00 GMT</pubDate>
      <dc:creator>Science desk</dc:creator>
      <description>The first loggerhead hatchlings are expected in late January.</description>
      <category>Science</category>
    </item>
    <item>
      <title>Freight rates ease as Panama Canal lets more ships through</title>
      <link>https://www.quillport-courier.example/business/freight-rates-ease-as-panama-canal-lets-more-ships-through?utm_source=rss&amp;utm_medium=news</link>
      <guid isPermaLink="false">quillport-courier-4226</guid>
      <pubDate>Tue, 08 Dec 2026 18:00:00 GMT</pubDate>
      <dc:creator>Business desk</dc:creator>
      <description>The cost of sending a container from Shanghai to New York fell 6%.</description>
      <category>Trade</category>
    </item>
    <item>
      <title>Red squirrels spread to three more Northumberland woods</title>
      <link>https://www.quillport-courier.example/news/red-squirrels-spread-to-three-more-northumberland-woods</link>
      <guid isPermaLink="false">quillport-courier-4202</guid>
      <pubDate>Tue, 08 Dec 2026 12:05:00 GMT</pubDate>
      <dc:creator>News desk</dc:creator>
      <description>Volunteers recorded the highest count in fifteen years.</description>
    </item>
    <item>
      <title>Roman mosaic uncovered beneath a York car park</title>
      <link>https://www.quillport-courier.example/news/roman-mosaic-uncovered-beneath-a-york-car-park</link>
      <guid isPermaLink="false">quillport-courier-4178</guid>
      <pubDate>Tue, 08 Dec 2026 07:40:00 GMT</pubDate>
      <dc:creator>News desk</dc:creator>
      <description>The floor shows dolphins and will be kept on view under glass.</description>
    </item>
    <item>
      <title>Venice tests quiet electric water buses</title>
      <link>https://www.quillport-courier.example/news/venice-tests-quiet-electric-water-buses</link>
      <guid isPermaLink="false">quillport-courier-4148</guid>
      <pubDate>Mon, 07 Dec 2026 15:25:00 GMT</pubDate>
      <dc:creator>News desk</dc:creator>
      <description>Italy's lagoon city hopes that smaller wakes will spare its foundations.</description>
    </item>
    <item>
      <title>Electric bikes to get one common charger across the EU</title>
      <link>https://www.quillport-courier.example/news/electric-bikes-to-get-one-common-charger-across-the-eu</link>
      <guid isPermaLink="false">quillport-courier-4133</guid>
      <pubDate>Mon, 07 Dec 2026 11:50:00 GMT</pubDate>
      <dc:creator>Transport desk</dc:creator>
      <description>Cycling groups want Britain to adopt the same plug.</description>
      <category>Transport</category>
    </item>
    <item>
      <title>Beavers build their first dam in a Manchester park</title>
      <link>https://www.quillport-courier.example/news/beavers-build-their-first-dam-in-a-manchester-park</link>
      <guid isPermaLink="false">quillport-courier-4106</guid>
      <pubDate>Mon, 07 Dec 2026 06:10:00 GMT</pubDate>
      <dc:creator>News desk</dc:creator>
      <description>The pair were released in spring as part of a flood control trial.</description>
    </item>
  </channel>
</rss>
