export const generatedNotice = (name: string): string =>
  `Generated from catalog/${name}.json by \`npm run generate\`. Do not edit.`;
