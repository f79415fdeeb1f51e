declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.woff2" {
  const path: string;
  export default path;
}
