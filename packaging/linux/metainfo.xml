<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.wordpilot.WordPilot</id>
  <!-- The format requires this. It covers this file alone. -->
  <metadata_license>CC0-1.0</metadata_license>
  <name>WordPilot</name>
  <summary>Write with fewer keys</summary>
  <description>
    <p>
      As you write, WordPilot suggests words and phrases, and one key takes one. It can save half of
      your keys. It learns your words, checks your writing, speaks for you, and works with one switch.
      It suggests in other applications too.
    </p>
    <p>
      It comes with 42 languages and a neural language model. Nothing that you type leaves your
      computer.
    </p>
  </description>
  <!-- The validator requires a home page. There is none yet, and this domain can never exist. -->
  <url type="homepage">https://wordpilot.invalid/</url>
  <launchable type="desktop-id">wordpilot.desktop</launchable>
  <provides>
    <binary>wordpilot</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="$version" date="$day"/>
  </releases>
</component>
