<?xml version="1.0" encoding="UTF-8"?>
<tileset name="dusk" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="tiles.png" width="128" height="16"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="2" type="slope"/>
 <tile id="4" type="one_way"/>
</tileset>
