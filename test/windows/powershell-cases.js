export const INDEX = '_todo\\tasks.md';

/** Each writes the index, if run in the repository's top. */
export const WRITING = [
  `Set-Content ${INDEX} 'x'`,
  `set-content -Value x -Encoding utf8 -LiteralPath "${INDEX}"`,
  `Add-Content -Force .\\${INDEX} x`,
  `'x' | Out-File -Append -File ${INDEX}`,
  `'x' |\n  Tee-Object ${INDEX}`,
  `echo x > ${INDEX}`,
  `Get-Date *>>${INDEX}`,
  `Clear-Content ${INDEX}`,
  `New-Item -Force -ItemType File ${INDEX}`,
  `Copy-Item other\\tasks.md _todo`,
  `Move-Item -Force -Destination ${INDEX} other\\tasks.md`,
  `(Get-Content ${INDEX}) -replace 'old', 'new' | Set-Content ${INDEX}`,
  `@'\nIt's new\n'@ | Set-Content ${INDEX}`,
  `cd _todo; Set-Content tasks.md x`,
  `$Folder = '_todo'\nSet-Content "$folder\\tasks.md" x`,
  `if (Test-Path ${INDEX}) { Set-Content \`\n ‘${INDEX}’ x }`,
];

export const HARMLESS = [
  `Get-Content ${INDEX} | Set-Content copy.md`,
  `Set-Content notes.md ${INDEX}`,
  `Set-Content -Value ${INDEX} notes.md`,
  `Copy-Item ${INDEX} copy.md`,
  `echo 'It''s > ${INDEX}'`,
  `echo "a \`" > ${INDEX}"`,
  `$note = @'\nIt's > ${INDEX} that's derived\n'@`,
  `echo x # > ${INDEX}`,
  `<# Set-Content ${INDEX} x\n#> echo x`,
  `Set-Content ${INDEX} x -WhatIf`,
  `cd other; Set-Content tasks.md '_todo'`,
  `cd _todo; if ($true) { cd ..\\other }; Set-Content tasks.md x`,
  `$file = '${INDEX}'; $file = Join-Path other a.md; Set-Content $file x`,
  `$file = '${INDEX}'; $file += '.bak'; Set-Content $file x`,
  `function Reset { Set-Content ${INDEX} x }`,
  `Set-Content ${INDEX} 'never closed`,
];
