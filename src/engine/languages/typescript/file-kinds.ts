export const isDeclarationFile = (path: string): boolean => /\.d\.[cm]?ts$/i.test(path);

export const isJavaScriptFile = (path: string): boolean => /\.[cm]?jsx?$/i.test(path);
