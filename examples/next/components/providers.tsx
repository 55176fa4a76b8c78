'use client';
import { MadangProvider } from 'madang/react';
import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { madang } from '@/lib/madang';

const NOTICE_MS = 5000;

export function Providers({ children }: { children: ReactNode }): ReactElement {
  const [notice, setNotice] = useState<{ message: string } | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setNotice(null), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <MadangProvider client={madang} onError={setNotice}>
      {children}
      {notice && (
        <p className="notice" role="alert">
          {notice.message}
        </p>
      )}
    </MadangProvider>
  );
}
