/** The module, which `build.js` puts here. */
export declare const base64: string;
