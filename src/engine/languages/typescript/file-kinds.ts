export const isDeclarationFile = (path: string): boolean => /\.d\.[cm]?ts$/.test(path);

export const isJavaScriptFile = (path: string): boolean => /\.[cm]?jsx?$/.test(path);
