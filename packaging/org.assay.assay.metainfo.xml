<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.assay.assay</id>
  <name>Assay</name>
  <summary>Inspect inference results before you ship them</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Assay shows which results of an MLPerf Inference submission are invalid and why, previews the smallest repair, and
      applies it with undo. It also compares two dumps of a model's layers and names the layer and channel at which they
      start to differ.
    </p>
  </description>
  <launchable type="desktop-id">assay.desktop</launchable>
  <provides>
    <binary>assay</binary>
    <binary>assay-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
