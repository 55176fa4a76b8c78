import type { Metadata } from 'next';
import type { ReactElement, ReactNode } from 'react';
import { Providers } from '@/components/providers';
import './style.css';

export const metadata: Metadata = { title: '마당 예제', icons: 'data:,' };

export default function Layout({ children }: { children: ReactNode }): ReactElement {
  return (
    <html lang="ko">
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
