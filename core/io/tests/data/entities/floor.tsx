<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="floor" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <tile id="0" type="stone"/>
 <tile id="1" type="ice">
  <properties><property name="friction" type="float" value="0.1"/></properties>
 </tile>
 <tile id="2" type="moss"/>
</tileset>
