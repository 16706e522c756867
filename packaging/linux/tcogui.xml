<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tcogui">
    <comment>tcogui scenario</comment>
    <sub-class-of type="text/plain"/>
    <icon name="tcogui"/>
    <glob pattern="*.tco"/>
  </mime-type>
</mime-info>
