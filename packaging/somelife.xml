<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-somelife">
    <comment>somelife world or recording</comment>
    <generic-icon name="somelife"/>
    <magic priority="60">
      <match type="string" offset="0" value="\x89SLREC\r\n"/>
    </magic>
  </mime-type>
</mime-info>
