<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="8" columns="4">
 <image source="terrain.png" trans="ff00ff" width="72" height="36"/>
 <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="1"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object></objectgroup></tile>
 <tile id="2" type="OneWay"/>
 <tile id="3"><properties><property name="ladder" type="bool" value="true"/></properties></tile>
 <tile id="4"><properties><property name="collides" type="bool" value="false"/></properties></tile>
 <tile id="5"><objectgroup><object id="1" x="4" y="-8" width="8" height="24"/></objectgroup></tile>
 <tile id="6"><objectgroup><object id="1" template="post.tx" x="6" y="0"/></objectgroup></tile>
</tileset>
