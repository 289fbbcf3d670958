<?xml version="1.0" encoding="utf-8"?>
<!-- Invented servers, in the community list's present and older forms. -->
<ArrayOfServerItem xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <ServerItem>
    <id>7F1C</id>
    <name>Café &amp; Crown</name>
    <description>Two accounts each.
      No unattended macros.</description>
    <emu>ACE</emu>
    <server_host> cafe.invalid </server_host>
    <server_port>9050</server_port>
    <type>PvE</type>
    <status>Stable</status>
    <website_url>https://cafe.invalid/</website_url>
    <discord_url />
  </ServerItem>
  <ServerItem>
    <name>Old Style</name>
    <emu>GDL</emu>
    <connect_string>old.invalid:9000</connect_string>
    <default_rodat>false</default_rodat>
    <DiscordUrl>file:///etc/passwd</DiscordUrl>
  </ServerItem>
  <ServerItem>
    <name>Nowhere</name>
    <server_host></server_host>
  </ServerItem>
  <ServerItem>
    <server_host>bare.invalid</server_host>
    <server_port></server_port>
  </ServerItem>
</ArrayOfServerItem>
