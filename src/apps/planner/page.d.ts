/** The build turns a page into one string, with its style and script inside. */
declare module '*.html' {
  const page: string;
  export default page;
}
