<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en">
  <title>Office of Grid and Fuel Standards: Notices</title>
  <subtitle>Fictional sample feed. The agency and everything it reports are invented.</subtitle>
  <id>https://www.grid-standards.example/</id>
  <link href="https://www.grid-standards.example/"/>
  <updated>2026-12-10T09:00:00Z</updated>
  <entry>
    <title>Notice 26/43: green hydrogen imports need a certificate of origin from 1 April</title>
    <link href="https://www.grid-standards.example/notices/notice-26-43-green-hydrogen-imports-need-a-certificate-of-origin-from-1-april"/>
    <id>tag:grid-standards.example,2026:4346</id>
    <published>2026-12-10T09:00:00Z</published>
    <updated>2026-12-10T09:00:00Z</updated>
    <author><name>Licensing unit</name></author>
    <summary>Importers into the United Kingdom must show where and when the electricity was generated. Registration opens on 11 January.</summary>
    <category term="Energy"/>
  </entry>
  <entry>
    <title>Notice 26/42: winter inspection dates for gas meters extended</title>
    <link href="https://www.grid-standards.example/notices/notice-26-42-winter-inspection-dates-for-gas-meters-extended"/>
    <id>tag:grid-standards.example,2026:4211</id>
    <published>2026-12-08T14:00:00Z</published>
    <updated>2026-12-08T14:00:00Z</updated>
    <author><name>Licensing unit</name></author>
    <summary>Suppliers have six more weeks to complete inspections that were due in December.</summary>
  </entry>
  <entry>
    <title>Notice 26/41: consultation on connection fees for battery storage</title>
    <link href="https://www.grid-standards.example/notices/notice-26-41-consultation-on-connection-fees-for-battery-storage"/>
    <id>tag:grid-standards.example,2026:4124</id>
    <published>2026-12-07T10:00:00Z</published>
    <updated>2026-12-07T10:00:00Z</updated>
    <author><name>Licensing unit</name></author>
    <summary>The Office proposes one flat fee for sites under 50 megawatts. Responses are due by 29 January.</summary>
  </entry>
</feed>
