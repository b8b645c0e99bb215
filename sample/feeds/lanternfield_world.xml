<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <channel>
    <title>The Lanternfield Times: World</title>
    <link>https://www.lanternfield-times.example/</link>
    <description>Fictional sample feed. The outlet and everything it reports are invented.</description>
    <language>en-us</language>
    <item>
      <title>A Floating Library Brings Books to River Villages</title>
      <link>https://www.lanternfield-times.example/2026/12/10/world/a-floating-library-brings-books-to-river-villages.html</link>
      <guid isPermaLink="false">lanternfield-times-4400</guid>
      <pubDate>Thu, 10 Dec 2026 11:40:00 -0500</pubDate>
      <dc:creator>Americas desk</dc:creator>
      <description>The boat carries 7,000 volumes and calls at each landing once a month.</description>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">Manaus (Brazil)</category>
    </item>
    <item>
      <title>Europe and India Agree to End Tariffs on Solar Panels and Batteries</title>
      <link>https://www.lanternfield-times.example/2026/12/10/world/europe-and-india-agree-to-end-tariffs-on-solar-panels-and-batteries.html</link>
      <guid isPermaLink="false">lanternfield-times-4379</guid>
      <pubDate>Thu, 10 Dec 2026 08:30:00 -0500</pubDate>
      <dc:creator>Trade desk</dc:creator>
      <description>The pact took three years to negotiate and still needs a vote in the European Parliament.</description>
      <category>Trade</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">India</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">Brussels (Belgium)</category>
    </item>
    <item>
      <title>Chicago-Detroit High-Speed Rail Line Wins Federal Approval</title>
      <link>https://www.lanternfield-times.example/2026/12/10/world/chicago-detroit-high-speed-rail-line-wins-federal-approval.html</link>
      <guid isPermaLink="false">lanternfield-times-4373</guid>
      <pubDate>Thu, 10 Dec 2026 07:10:00 -0500</pubDate>
      <dc:creator>Transport desk</dc:creator>
      <description>Construction could begin in 2028 if three states agree on how to share the cost.</description>
      <category>Transport</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">United States</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">Chicago (Ill)</category>
    </item>
    <item>
      <title>All Aboard the New Night Train From Lisbon to Berlin</title>
      <link>https://www.lanternfield-times.example/2026/12/10/world/all-aboard-the-new-night-train-from-lisbon-to-berlin.html</link>
      <guid isPermaLink="false">lanternfield-times-4364</guid>
      <pubDate>Thu, 10 Dec 2026 06:25:00 -0500</pubDate>
      <dc:creator>Transport desk</dc:creator>
      <description>Europe's longest sleeper route is a bet that travelers will trade speed for a bed and a view.</description>
      <category>Transport</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">Portugal</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">Germany</category>
    </item>
    <item>
      <title>On the Deepest Lake, Scientists Listen to the Ice Form</title>
      <link>https://www.lanternfield-times.example/2026/12/10/world/on-the-deepest-lake-scientists-listen-to-the-ice-form.html</link>
      <guid isPermaLink="false">lanternfield-times-4352</guid>
      <pubDate>Thu, 10 Dec 2026 04:35:00 -0500</pubDate>
      <dc:creator>News desk</dc:creator>
      <description>Microphones lowered from the shore pick up the first cracks of winter.</description>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">Lake Baikal (Russia)</category>
    </item>
    <item>
      <title>Off a Remote Archipelago, the World's Largest Tidal Power Array Starts Up</title>
      <link>https://www.lanternfield-times.example/2026/12/10/world/off-a-remote-archipelago-the-worlds-largest-tidal-power-array-starts-up.html</link>
      <guid isPermaLink="false">lanternfield-times-4325</guid>
      <pubDate>Thu, 10 Dec 2026 00:50:00 -0500</pubDate>
      <dc:creator>Energy desk</dc:creator>
      <description>Islanders who already make more electricity than they use are wondering what to do with the rest.</description>
      <category>Energy</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">Orkney Islands (Scotland)</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">Great Britain</category>
    </item>
    <item>
      <title>Water Vapor Is Detected on a Nearby Rocky Planet</title>
      <link>https://www.lanternfield-times.example/2026/12/09/world/water-vapor-is-detected-on-a-nearby-rocky-planet.html</link>
      <guid isPermaLink="false">lanternfield-times-4316</guid>
      <pubDate>Wed, 09 Dec 2026 17:00:00 -0500</pubDate>
      <dc:creator>Americas desk</dc:creator>
      <description>The world is probably too hot for oceans, but it appears to have kept an atmosphere.</description>
      <category>Science</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">Atacama Desert (Chile)</category>
    </item>
    <item>
      <title>A Baby Mammoth, Frozen for 42,000 Years, Gives Up Its Secrets</title>
      <link>https://www.lanternfield-times.example/2026/12/09/world/a-baby-mammoth-frozen-for-42000-years-gives-up-its-secrets.html</link>
      <guid isPermaLink="false">lanternfield-times-4307</guid>
      <pubDate>Wed, 09 Dec 2026 14:10:00 -0500</pubDate>
      <dc:creator>Science desk</dc:creator>
      <description>Scans of the calf found in the permafrost suggest that it was about eight months old.</description>
      <category>Science</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">Yakutsk (Russia)</category>
    </item>
    <item>
      <title>A Windswept Coast Opens Its First Green Hydrogen Export Terminal</title>
      <link>https://www.lanternfield-times.example/2026/12/09/world/a-windswept-coast-opens-its-first-green-hydrogen-export-terminal.html</link>
      <guid isPermaLink="false">lanternfield-times-4292</guid>
      <pubDate>Wed, 09 Dec 2026 09:40:00 -0500</pubDate>
      <dc:creator>Americas desk</dc:creator>
      <description>A stretch of dunes once known for kite surfing now hopes to fuel factories an ocean away.</description>
      <category>Energy</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">Fortaleza (Brazil)</category>
    </item>
    <item>
      <title>A Museum's Cats Get Their Own Catalog</title>
      <link>https://www.lanternfield-times.example/2026/12/09/world/a-museums-cats-get-their-own-catalog.html</link>
      <guid isPermaLink="false">lanternfield-times-4268</guid>
      <pubDate>Wed, 09 Dec 2026 04:50:00 -0500</pubDate>
      <dc:creator>News desk</dc:creator>
      <description>The mousers in the palace cellars have been photographed like old masters.</description>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">St Petersburg (Russia)</category>
    </item>
    <item>
      <title>New Mexico Chile Growers Try Farming Under Solar Panels</title>
      <link>https://www.lanternfield-times.example/2026/12/08/world/new-mexico-chile-growers-try-farming-under-solar-panels.html</link>
      <guid isPermaLink="false">lanternfield-times-4232</guid>
      <pubDate>Tue, 08 Dec 2026 15:45:00 -0500</pubDate>
      <dc:creator>News desk</dc:creator>
      <description>Peppers raised in partial shade needed a third less water.</description>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">New Mexico</category>
    </item>
    <item>
      <title>A Winter Ferry to Busan Cheers an Icebound Port</title>
      <link>https://www.lanternfield-times.example/2026/12/08/world/a-winter-ferry-to-busan-cheers-an-icebound-port.html</link>
      <guid isPermaLink="false">lanternfield-times-4223</guid>
      <pubDate>Tue, 08 Dec 2026 11:50:00 -0500</pubDate>
      <dc:creator>Transport desk</dc:creator>
      <description>Crab sellers and students were first in line for the year-round service.</description>
      <category>Transport</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">Vladivostok (Russia)</category>
    </item>
    <item>
      <title>A National Park Reopens Its Highest Trail</title>
      <link>https://www.lanternfield-times.example/2026/12/08/world/a-national-park-reopens-its-highest-trail.html</link>
      <guid isPermaLink="false">lanternfield-times-4217</guid>
      <pubDate>Tue, 08 Dec 2026 09:25:00 -0500</pubDate>
      <dc:creator>News desk</dc:creator>
      <description>Crews and mules spent three summers rebuilding the stone steps.</description>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">California</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">United States</category>
    </item>
    <item>
      <title>Sea Turtles Return to Nest on a Famous City Beach</title>
      <link>https://www.lanternfield-times.example/2026/12/08/world/sea-turtles-return-to-nest-on-a-famous-city-beach.html</link>
      <guid isPermaLink="false">lanternfield-times-4196</guid>
      <pubDate>Tue, 08 Dec 2026 06:15:00 -0500</pubDate>
      <dc:creator>Americas desk</dc:creator>
      <description>Volunteers have counted 46 nests since the promenade lights were dimmed.</description>
      <category>Science</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">Rio de Janeiro (Brazil)</category>
    </item>
    <item>
      <title>Record Coffee Harvest Leaves Growers Short of Sacks</title>
      <link>https://www.lanternfield-times.example/2026/12/08/world/record-coffee-harvest-leaves-growers-short-of-sacks.html</link>
      <guid isPermaLink="false">lanternfield-times-4166</guid>
      <pubDate>Mon, 07 Dec 2026 20:20:00 -0500</pubDate>
      <dc:creator>Americas desk</dc:creator>
      <description>Cooperatives are renting school gyms to hold a crop that their warehouses cannot.</description>
      <category>Trade</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">Minas Gerais (Brazil)</category>
    </item>
    <item>
      <title>An Orchestra of Street Organs Tunes Up for the Holidays</title>
      <link>https://www.lanternfield-times.example/2026/12/07/world/an-orchestra-of-street-organs-tunes-up-for-the-holidays.html</link>
      <guid isPermaLink="false">lanternfield-times-4163</guid>
      <pubDate>Mon, 07 Dec 2026 16:05:00 -0500</pubDate>
      <dc:creator>Americas desk</dc:creator>
      <description>Two hundred organ grinders will play together in the capital's main square.</description>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">Mexico City (Mexico)</category>
    </item>
    <item>
      <title>Europe Will Require a Common Charger for Electric Bikes</title>
      <link>https://www.lanternfield-times.example/2026/12/07/world/europe-will-require-a-common-charger-for-electric-bikes.html</link>
      <guid isPermaLink="false">lanternfield-times-4157</guid>
      <pubDate>Mon, 07 Dec 2026 13:35:00 -0500</pubDate>
      <dc:creator>Transport desk</dc:creator>
      <description>Officials say that the rule will save 9,000 tons of electronic waste a year.</description>
      <category>Transport</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">Brussels (Belgium)</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">Europe</category>
    </item>
    <item>
      <title>The Subway Map Gets a Redesign, and Riders Have Opinions</title>
      <link>https://www.lanternfield-times.example/2026/12/07/world/the-subway-map-gets-a-redesign-and-riders-have-opinions.html</link>
      <guid isPermaLink="false">lanternfield-times-4103</guid>
      <pubDate>Mon, 07 Dec 2026 00:30:00 -0500</pubDate>
      <dc:creator>News desk</dc:creator>
      <description>The new diagram straightens the lines and shrinks the parks.</description>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">New York City</category>
      <category domain="https://www.lanternfield-times.example/namespaces/keywords/nyt_geo">United States</category>
    </item>
  </channel>
</rss>
